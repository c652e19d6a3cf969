"""Files in and out: the drop zone, how a file is read, its refusal, and downloads."""
