"""Taking a file in, sending a picture out, and clearing out those that nothing uses."""

from base64 import b64decode, b64encode
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.utils.translation import gettext as _

from accounts.rates import Places
from base.files import MB
from campaigns.models import Campaign
from campaigns.refusals import Refusal
from journal.models import UNDO_LASTS
from pictures import encoding
from pictures.encoding import SIZES, Outcome
from pictures.models import PIECE, USES, Image, Piece

MOST_MEGABYTES = 50
"""For a campaign. As Base64, they still fit in a file that can be imported."""
ENCODERS = Places(2)


def why_not(outcome: Outcome) -> str:
    return {
        Outcome.NO_PICTURE: _(
            "That is not a picture, or is damaged or locked. Choose a JPEG, PNG, WebP or PDF file."
        ),
        Outcome.TOO_MANY_PIXELS: _("That picture has more than %(most)d megapixels.")
        % {"most": encoding.MOST_PIXELS // 10**6},
        Outcome.SVG: _("That is an SVG drawing, which Scarbook cannot show. Save it as a PNG."),
        Outcome.NO_SUCH_PAGE: _("The PDF has no such page."),
        Outcome.TOO_HARD: _("That picture takes too much time or memory. Save a smaller copy."),
    }[outcome]


def take_in(campaign: Campaign, file: "UploadedFile[bytes]", page: int, largest: str) -> Image:
    """Call it before the move, since it takes seconds."""
    with ENCODERS.taken(), TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "file").open("wb") as copy:
            copy.writelines(file.chunks())
        if outcome := encoding.run(folder, page, largest):
            raise Refusal(why_not(outcome), "file")
        sizes = {size: (folder / size).read_bytes() for size in SIZES if (folder / size).exists()}
        width, height = map(int, (folder / "shape").read_text().split())
    return store(campaign, sizes, width, height)


def store(campaign: Campaign, sizes: dict[str, bytes], width: int, height: int) -> Image:
    """The same picture again takes no more room. Nor does a size that equals a smaller one."""
    digest = sha256(b"".join(sizes.values())).hexdigest()
    if known := Image.present(campaign).filter(digest=digest).first():
        Image.objects.filter(pk=known.pk).update(unused_since=None)
        return known
    smallest = {data: size for size, data in sizes.items()}
    texts = {size: b64encode(data).decode() for data, size in smallest.items()}
    pieces = [
        Piece(campaign=campaign, size=size, number=start // PIECE, data=text[start : start + PIECE])
        for size, text in texts.items()
        for start in range(0, len(text), PIECE)
    ]
    if (Piece.present(campaign).count() + len(pieces)) * PIECE * 3 // 4 > MOST_MEGABYTES * MB:
        message = _(
            "A campaign holds %(most)d MB of pictures. One that is removed counts for 30 days more."
        )
        raise Refusal(message % {"most": MOST_MEGABYTES}, "file")
    with transaction.atomic():
        image = Image.objects.create(campaign=campaign, digest=digest, width=width, height=height)
        for piece in pieces:
            piece.image = image
        Piece.objects.bulk_create(pieces)
    return image


def sent(request: HttpRequest, image: Image) -> HttpResponse:
    """A browser keeps it, but asks each time whether it may still be seen."""
    tag = quote_etag(sha256(image.digest.encode()).hexdigest()[:16])  # an import's may be any text
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        in_size(image, request.GET.get("size", "")), "image/webp"
    )
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response


def in_size(image: Image, wanted: str) -> bytes:
    """Or else in the next smaller that it has."""
    texts = image.pieces.order_by("number").values_list("data", flat=True)
    for size in (each for each in SIZES if SIZES[each] <= SIZES.get(wanted, SIZES["full"])):
        if found := texts.filter(size=size):
            return b"".join(map(b64decode, found))
    raise Http404


def clear_unused(now: datetime) -> None:
    """They stay for as long as an undo could bring their picture back."""
    used = Q(*(Q(pk__in=model.objects.values("image")) for model in USES), _connector=Q.OR)
    Image.objects.filter(used).exclude(unused_since=None).update(unused_since=None)
    Image.objects.filter(~used, unused_since=None).update(unused_since=now)
    for image in Image.objects.filter(~used, unused_since__lt=now - UNDO_LASTS):
        image.delete()
