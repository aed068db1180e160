"""Texts full of what Markdown takes for markup, in which nothing is a real address or tag."""

import random
import re

AS_TYPED = [
    "3*100 gp and 2*50 sp",
    "(1d6)*10 gp and 10*(1d4) sp",
    "3 *100 gp and 2* 50 sp",
    "level*2 or 3*level",
    "2**3 and 4**5, or 2**x and 4**y",
    "A pit, 10` by 20`",
    "Light (*) and Bless (*)",
    "<Secret door>",
    "<Script on the wall> warns of <a trap> and a <Body>, <Trap DC=15>.",
    "<!Danger> and <?> mark <Trap:2d6>.",
    "[Agnes]: liar",
    "[Agnes](liar) owes [3](4)",
    ">10 damage kills",
    "~~~ The end ~~~",
]
WORDS = ["Agnes", "liar", "città", "gp", "3", "12", "007", "2d6", "100000"]
MARKS = [*"*_`~[]()<>|#!&;:+-=\\.", "**", "***", "~~", "](", "]: ", "<!", "<?", "</ ", " ", " "]
STARTS = ["", "", "", "3. ", "7) ", "00. ", "- ", "+ ", "> ", ">", "# ", "    ", "  ", "```", "~~~"]
PHRASES = [
    *("3*100 gp and 2*50 sp", "<Secret door>", "[Agnes]: liar", "[Agnes](liar)", "<a trap>"),
    *("<Script on wall>", "<Body>", "x<y", "\na | b\n-|-\n1 | 2 | 3", "> " * 30, "- " * 15),
]


def scribbles(count):
    for seed in range(count):
        chance = random.Random(seed)
        lines = (
            chance.choice(STARTS) * chance.choice([1, 1, 2])
            + "".join(
                chance.choice(chance.choice([WORDS, WORDS, MARKS, MARKS, MARKS, PHRASES]))
                for _ in range(chance.randint(0, 8))
            )
            for _ in range(chance.randint(1, 6))
        )
        yield "\n".join(lines)


def letters(text):
    return "".join(re.findall(r"[^\W_]", text))
