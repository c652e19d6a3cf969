"""What a link of version 1 needs in order to give its old numbers."""
