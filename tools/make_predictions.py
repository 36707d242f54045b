"""Write data/BreastCancer_predict.txt: a seeded model's scores on held-out biopsies."""

from coursekit.marking import predictions
from coursekit.storage.locations import course_folder


def predictions_text() -> str:
    """The file's content. Students' own files differ from it only in the seed."""
    return predictions.predictions_text(seed=0)


if __name__ == "__main__":
    target = course_folder("data") / "BreastCancer_predict.txt"
    target.write_text(predictions_text(), encoding="utf-8", newline="\n")
