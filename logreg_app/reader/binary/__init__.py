"""Workbooks, SPSS and Stata files. Each is turned into CSV text, and then read like any other."""
