"""Reading a file of labels and scores, as people really save it.

``predictions`` runs the steps. ``source`` turns the file into a ``grid`` of text cells,
``layout`` finds the table in it, and ``selection`` keeps the rows that were asked for.
``choosing`` picks the columns, which ``labels``, ``scores`` and ``confidence`` convert.
``totals`` refuses a row that only seems to be a sample. ``design`` gives the other
columns their jobs, ``questions`` finds those that need one by their ``patterns``, and
``asking`` words the questions.
"""
