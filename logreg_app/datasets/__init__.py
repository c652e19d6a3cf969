"""The data sets that come with the app."""
