"""The `name: value` lines of a lesson's heading and blocks."""


class LessonError(ValueError):
    """A lesson file that is malformed, or says what the rules contradict."""


def parse_fields(text: str) -> dict[str, str]:
    """An indented line continues the one before; a repeated name adds a line to its value."""
    fields: dict[str, str] = {}
    name = None
    for line in filter(str.strip, text.splitlines()):
        if line[0].isspace() and name:
            fields[name] += f" {line.strip()}"
            continue
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not colon or not name:
            raise LessonError(f"expected 'name: value', not {line!r}")
        fields[name] = f"{fields[name]}\n{value}" if name in fields else value
    return fields


def take(fields: dict[str, str], name: str) -> str:
    if name not in fields:
        raise LessonError(f"{name} is missing")
    return fields.pop(name)


def confirm(fields: dict[str, str], name: str, worked_out: object) -> None:
    """If the writer stated a result, the rules must have reached the same."""
    if name in fields and (stated := fields.pop(name)).split() != str(worked_out).split():
        raise LessonError(f"{name} says {stated!r}, but the rules give '{worked_out}'")
