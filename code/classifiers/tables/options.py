"""Options for reading a file whose format cannot be detected reliably."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Options:
    """How to read one file. An option left as None is detected from it."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header: int | None = None  # the line of column names; 0 for no such line
    decimal: str | None = None  # "." or ","
    missing: tuple[str, ...] = ()  # further spellings of "no value"
    keep_case: bool = False  # whether "AA" and "Aa" are different values
    prefix: str = "--"  # how this file's options start on the command line
    merge_case: bool = False  # whether "AA" and "Aa" are surely one value
    usual_encoding: str | None = None  # the encoding if it is not Unicode

    def after(self, training: "Options") -> "Options":
        """These options for new rows, given the training table's options."""
        return replace(
            self,
            missing=tuple(dict.fromkeys(training.missing + self.missing)),
            keep_case=training.keep_case,
            merge_case=not training.keep_case,
            usual_encoding=training.usual_encoding,
        )
