"""From labels and scores to a report.

``inputs`` checks what the user gave. ``analysis`` and ``subsets`` turn it into
``findings``, which are data. ``conclusions``, ``assumptions``, ``paragraph`` and
``methods`` put them into words. ``summary``, ``tables``, ``figures``, ``page`` and
``metrics`` present them, and ``saving`` writes the files.
``evaluation`` is the way in, and ``command`` calls it. Nothing is imported here, so
that ``evalcourse --help`` starts at once.
"""
