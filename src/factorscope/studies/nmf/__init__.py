"""The scikit-learn NMF tutorial: its example, what it does with blanks, and how to choose k."""
