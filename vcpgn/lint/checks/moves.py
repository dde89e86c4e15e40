"""Each move is spelled canonically, in the notation of its file."""

import re
from typing import Final, final

from mypy_extensions import i64

from vcpgn.diagnostics import Edit
from vcpgn.languages import BLACK_FIGURINES, WHITE_FIGURINES
from vcpgn.lint.notation import NOTATION_NAMES, fits_notation, has_full_origin, notation_of
from vcpgn.lint.subject import Subject
from vcpgn.rules.move import (
    CAPTURES,
    NEEDS_FILE,
    NEEDS_RANK,
    form_of,
    mark_of,
    mover_of,
    promotion_of,
    pushed_of,
    with_mark,
    without_push,
)
from vcpgn.rules.spelling import speller_for
from vcpgn.squares import PAWN, square_name
from vcpgn.syntax.tree import Step
from vcpgn.written import CHECK, MARK_TEXT, MATE, NULL_MOVE, Written, is_castling, is_preliminary

# Either colour of figurine will do, and in Russian so will Cyrillic files.
_SAME_PIECES: Final = str.maketrans(
    "".join(BLACK_FIGURINES.values()), "".join(WHITE_FIGURINES.values()), "\ufe0e\ufe0f"
)
_SAME_FILES: Final = str.maketrans("асех", "acex")
_MARKS: Final = re.compile(r"[+#†‡]+\.?\Z")
_OTHER_CAPTURE_SIGN: Final = re.compile(r"(?<!^SO)(?<!^BB)(?<!^so)(?<!^bb)[:×X]")


def check(subject: Subject) -> None:
    if subject.game.playable:
        _Spelling(subject).check()


@final
class _Spelling:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.notation = subject.notation
        self.is_long = subject.notation != "san" and subject.notation != "figurine"
        self.speller = speller_for(subject.notation, subject.game.language)
        # The moves in another notation, each with its fix.
        self.strangers: list[tuple[Step, Edit]] = []

    def check(self) -> None:
        tree = self.subject.tree
        for step, remark in tree.detached:
            self.check_detached(step, remark)
        for line in [tree.main, *tree.variations]:
            for step in line.steps:
                canonical = self.speller.spell(step.move, step.edges)
                if step.word.spelling != canonical:
                    self.check_step(step, canonical)
        if self.strangers:
            self.warn_of_strangers()
        elif self.notation != "san" and tree.main.steps:
            first = tree.main.steps[0]
            message = f"the game is written in {NOTATION_NAMES[self.notation]}, not in SAN"
            self.subject.warn(
                "not-san", message + "; vcpgn convert respells it", first.start, first.end()
            )

    def check_detached(self, step: Step, remark: Step) -> None:
        word = remark.word
        edit = self.subject.removal(remark.start, remark.end())
        if word.glyphs:
            edit = Edit(remark.start, remark.end(), word.glyphs)
        if word.mark:
            message = f"{word.spelling} stands apart from its move, {step.word.spelling}"
            self.subject.warn("check-mark", message, remark.start, remark.end(), [edit])
        else:
            message = "SAN does not mark en passant; write the capture alone"
            self.subject.warn("move-spelling", message, remark.start, remark.end(), [edit])

    def check_step(self, step: Step, canonical: str) -> None:
        subject = self.subject
        word = step.word
        spelling = word.spelling.translate(_SAME_PIECES)
        if subject.game.language.code == "ru":
            spelling = spelling.translate(_SAME_FILES)
        if spelling == canonical or form_of(step.move) == NULL_MOVE:
            return
        if not fits_notation(word, self.notation):
            self.strangers.append((step, _replace(step, self.respelled(step))))
            faults = self.false_marks(step)
            mended = self.respelled(step) if "mixed-notation" in subject.enabled else ""
        else:
            faults = self.faults(step, spelling, canonical)
            mended = ""
        wanted = [code for code in faults if code in subject.enabled]
        if wanted == ["check-mark"] and not mended and not word.en_passant:
            mended = _MARKS.sub("", word.spelling) + MARK_TEXT[mark_of(step.move)]
        elif not mended and fits_notation(word, self.notation):
            mended = self.respelled(step)
        fix = [_replace(step, mended)] if mended and not _contradicts_itself(step) else []
        for code in wanted:
            message = f"{faults[code]}; write {canonical}"
            if code == "capture-mark" and _contradicts_itself(step):
                message = (
                    f"{word.spelling} has an x, but {square_name(word.pushed)} is no pocket; "
                    f"name the pocket, or write {canonical}"
                )
            finding = subject.warn(code, message, step.start, step.end(), fix)
            finding.suggestions = [canonical]

    def false_marks(self, step: Step) -> dict[str, str]:
        """What is untrue in any notation."""
        word = step.word
        faults = {}
        if word.mark and word.mark != mark_of(step.move):
            faults["check-mark"] = _why_wrong_mark(word, mark_of(step.move))
        if word.capture and not step.move & CAPTURES:
            does = "pockets" if pushed_of(step.move) else "captures"
            faults["capture-mark"] = f"{word.spelling} {does} nothing"
        return faults

    def faults(self, step: Step, spelling: str, canonical: str) -> dict[str, str]:
        """By code, what is wrong with a move that is in the file's notation."""
        word = step.word
        move = step.move
        text = word.spelling
        faults = self.false_marks(step)
        if pushed_of(move) and not word.pushed:
            end = square_name(pushed_of(move))
            if move & CAPTURES:
                faults["missing-pocket"] = f"{text} does not name its pocket, {end}"
            else:
                faults["push-spelling"] = f"{text} does not say that the push ends on {end}"
        # Programs disagree on the finer points of coordinates, so only what is false counts.
        if self.notation == "uci":
            return faults
        if mark_of(move) and not word.mark:
            faults["check-mark"] = _why_wrong_mark(word, mark_of(move))
        elif word.mark == mark_of(move) and word.mark and _marks(text) != MARK_TEXT[word.mark]:
            faults["check-mark"] = f"{text} does not end with one plain {MARK_TEXT[word.mark]}"
        if move & CAPTURES and not word.capture:
            faults["capture-mark"] = f"{text} is a capture, but has no x"
        elif word.capture and "capture-mark" not in faults and _OTHER_CAPTURE_SIGN.search(text):
            faults["capture-mark"] = f"{text} marks its capture with another sign than x"
        if word.edges != step.edges:
            faults["bounce-spelling"] = _why_wrong_edges(word, step.edges)
        body = _MARKS.sub("", spelling)
        if is_castling(form_of(move)):
            if body != canonical.rstrip("+#"):
                faults["castling-spelling"] = (
                    f"{text} is castling, which is written with the letter O"
                )
            return faults
        if promotion_of(move) and not self.is_long:
            promotion = (
                canonical[canonical.index("=") :].partition(">")[0].partition("~")[0].rstrip("+#")
            )
            if promotion not in body:
                faults["promotion-spelling"] = f"{text} does not write its promotion as {promotion}"
        if not (self.is_long or is_preliminary(word.form)) and _says_too_much(word, move):
            faults["needless-origin"] = f"{text} names more of its origin than is needed"
        if word.en_passant or not (faults or (self.is_long and has_full_origin(word))):
            faults["move-spelling"] = f"{text} is not the standard spelling"
        return faults

    def respelled(self, step: Step) -> str:
        """The canonical spelling, except in what the user has chosen not to check."""
        enabled = self.subject.enabled
        word = step.word
        move = step.move
        if "check-mark" not in enabled:
            move = with_mark(move, word.mark)
        if not word.pushed and pushed_of(move):
            if ("missing-pocket" if move & CAPTURES else "push-spelling") not in enabled:
                move = without_push(move)
        if "capture-mark" not in enabled:
            move = move | CAPTURES if word.capture else move & ~CAPTURES
        if "needless-origin" not in enabled and fits_notation(word, self.notation):
            move |= (NEEDS_FILE if word.from_file else 0) | (NEEDS_RANK if word.from_rank else 0)
        return self.speller.spell(move, step.edges if "bounce-spelling" in enabled else word.edges)

    def warn_of_strangers(self) -> None:
        self.strangers.sort(key=lambda each: each[0].start)
        first = self.strangers[0][0]
        others = len(self.strangers) - 1
        message = (
            f"{first.word.spelling} is in {NOTATION_NAMES[notation_of(first.word)]}, "
            f"but the file is in {NOTATION_NAMES[self.notation]}"
        )
        if others:
            message += f" ({others + 1} of this game's moves are not)"
        fix = [edit for step, edit in self.strangers if not _contradicts_itself(step)]
        finding = self.subject.warn("mixed-notation", message, first.start, first.end(), fix)
        finding.suggestions = [self.speller.spell(first.move, first.edges)]


def _contradicts_itself(step: Step) -> bool:
    """Whether the x says that a piece is pocketed and the > that it is not. Either may be right."""
    return step.word.capture and step.word.pushed != 0 and not step.move & CAPTURES


def _replace(step: Step, spelling: str) -> Edit:
    glyphs = step.word.glyphs
    # Glued to a new `+`, the evaluation `=` would become another one.
    gap = " " if glyphs and glyphs[0] not in "!?" else ""
    return Edit(step.start, step.end(), spelling + gap + glyphs)


def _marks(text: str) -> str:
    found = _MARKS.search(text)
    return found.group() if found else ""


def _why_wrong_mark(word: Written, mark: i64) -> str:
    if mark == MATE:
        return f"{word.spelling} wins on the board, which is marked #"
    if mark == CHECK:
        return f"{word.spelling} gives check" + (
            ", but is not mate" if word.mark else ", but has no +"
        )
    return f"{word.spelling} does not give check"


def _why_wrong_edges(word: Written, edges: str) -> str:
    if not edges:
        return f"{word.spelling} has a clear path that meets no edge, so it needs no ~"
    if not word.edges:
        return f"{word.spelling} gets there only by an edge, but has no ~"
    return f"{word.spelling} names a clear path, but ~{edges} is the canonical one"


def _says_too_much(word: Written, move: i64) -> bool:
    needless_rank = word.from_rank != 0 and not move & NEEDS_RANK
    if mover_of(move) == PAWN and word.capture:
        return needless_rank
    return needless_rank or (word.from_file != 0 and not move & NEEDS_FILE)
