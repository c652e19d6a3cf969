"""A fit as others will read it: the parts that the Results page shows too, and the whole report."""
