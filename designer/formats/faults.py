"""Why a file cannot be read."""

from flowstudio.sdk import Failure, Phrase, say


def bad_file(sentence: Phrase) -> Failure:
    return Failure("bad_file", sentence)


def at_line(line: int, column: int, sentence: Phrase) -> Failure:
    return bad_file(say("Line {line}, column {column}: {sentence}", line=line, column=column, sentence=sentence))


def unexpected(language: str, detail: str) -> Phrase:
    return say("This is not valid {language}: {detail}.", language=language, detail=detail)


def repeated_key(key: str) -> Phrase:
    return say("The key “{key}” is given twice.", key=key)
