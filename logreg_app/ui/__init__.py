"""All that uses Streamlit. Start at shell.py."""
