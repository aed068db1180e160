"""Markdown as people type it at a table: where CommonMark would drop or change text, it stays."""

import re

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from campaigns.common.lookalikes import TIMES

LITERAL = re.compile(
    rf"{TIMES.pattern}"
    r"|(?<=\d)`+"  # a backtick after a number means feet
    r"|(?<=\()\*++(?=\))"  # (*) points to a footnote
)
INSIDE_A_WORD = re.compile(r"(?<=[^\W_])\*++(?=[^\W_])")
ONE_AFTER_A_DIGIT = re.compile(r"(?<=\d)\*(?!\*)")
COMPARISON = re.compile(r">[\d=]")
ORNAMENT = re.compile(r"~+[^~\n]+~")
CELL_END = re.compile(r"(?<!\\)\|")
INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


def faithful(*, html: bool, address: re.Pattern[str]) -> MarkdownIt:
    """Make a parser. A link counts only if it leads to an `address`: "[Agnes](liar)" is text."""
    parser = MarkdownIt("commonmark", {"html": html}).disable("reference")  # "[Agnes]: liar"
    parser.validateLink = lambda url: bool(address.search(url))  # type: ignore[method-assign]
    parser.inline.ruler.after("text", "literal", literal)
    parser.inline.ruler.at("emphasis", emphasis)
    blocks = parser.block.ruler
    blocks.at("table", table, {"alt": INTERRUPTS[:2]})
    blocks.at("fence", fence, {"alt": INTERRUPTS})
    blocks.at("blockquote", blockquote, {"alt": INTERRUPTS})
    blocks.at("list", list_block, {"alt": INTERRUPTS[:3]})
    return parser


def literal(state: StateInline, silent: bool) -> bool:
    if found := LITERAL.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


def emphasis(state: StateInline, silent: bool) -> bool:
    """Open none inside a word, and close no bold with the star of "**Ghoul: HD 2*, AC 6**"."""
    at, earlier = state.pos, len(state.delimiters)
    if earlier and ONE_AFTER_A_DIGIT.match(state.src, at):
        last = state.delimiters[-1]
        if last.length == 2 and not last.close:
            return False
    is_found = rules_inline.emphasis.tokenize(state, silent)
    if is_found and INSIDE_A_WORD.match(state.src, at):
        for delimiter in state.delimiters[earlier:]:
            delimiter.open = False
    return is_found


def start_of(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def may_nest(state: StateBlock) -> bool:
    """Say whether another list or quote fits. The library drops whatever lies deeper."""
    return state.level + 2 < int(state.md.options["maxNesting"])


def blockquote(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    is_quote = may_nest(state) and not COMPARISON.match(state.src, start_of(state, first))
    return is_quote and rules_block.blockquote(state, first, end, silent)


def list_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    return (silent or may_nest(state)) and rules_block.list_block(state, first, end, silent)


def fence(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Keep the words after the opening marks as the first line. "~~~ The end ~~~" is no fence."""
    if ORNAMENT.match(state.src, start_of(state, first)):
        return False
    is_found = rules_block.fence(state, first, end, silent)
    if is_found and not silent and (token := state.tokens[-1]).info.strip():
        token.content = f"{token.info.strip()}\n{token.content}"
    return is_found


def table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Add the cells that have no heading to the last one that has."""
    earlier = len(state.tokens)
    is_found = rules_block.table(state, first, end, silent)
    cells: list[str] = []
    for token in state.tokens[earlier:]:
        if token.type == "tr_open" and token.map:
            row = state.src[start_of(state, token.map[0]) : state.eMarks[token.map[0]]]
            cells = CELL_END.split(row.strip().removeprefix("|"))[::-1]
        elif token.type == "inline":
            last = token
            del cells[-1:]
        elif token.type == "tr_close":
            last.content = " | ".join([last.content, *filter(None, map(str.strip, cells[::-1]))])
    return is_found
