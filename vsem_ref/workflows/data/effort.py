"""How long a job will take in plain Python."""

from collections.abc import Callable

from vsem_ref.files.notices import notice

Watcher = Callable[[float], None]  # is told the share of the work that is done

MULTIPLICATIONS_A_SECOND = 15e6
PATIENCE = 600  # seconds. A job that will take longer says so at its start.


def forewarn(multiplications: float, advice: str) -> None:
    if (seconds := multiplications / MULTIPLICATIONS_A_SECOND) > PATIENCE:
        notice(f"this will take about {duration(seconds)} in plain Python; {advice}")


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"
