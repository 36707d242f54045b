"""Predictions files made from the real biopsies."""

from ..storage.locations import course_folder

ROWS = 350
# Two features leave a curve worth looking at; all nine give a near-perfect corner.
FEATURES = ["Cl.thickness", "Mitoses"]


def predictions_text(seed: int) -> str:
    """A small model's scores on held-out biopsies. The seed chooses the split."""
    import pandas as pd
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    # Not load_biopsies, which would prefer a file in the teacher's working folder.
    data = pd.read_csv(course_folder("data") / "BreastCancer.csv").drop_duplicates("Id")
    y = data["Class"]
    X_train, X_test, y_train, y_test = train_test_split(
        data[FEATURES], y, test_size=ROWS, stratify=y, random_state=seed
    )
    model = LogisticRegression(tol=1e-10).fit(X_train, y_train)
    table = pd.DataFrame(
        {
            "y_true": y_test,
            "prediction_probability": model.predict_proba(X_test)[:, 1],
        }
    )
    return table.to_csv(sep="\t", index=False, float_format="%.4f", lineterminator="\n")
