FROM python:3.11-slim
WORKDIR /source
COPY pyproject.toml README.md streamlit_app.py ./
COPY .streamlit/config.toml .streamlit/
COPY logreg logreg
COPY logreg_app logreg_app
COPY pages pages
RUN pip install --no-cache-dir .
USER 65534
ENV PORT=8501 STREAMLIT_SERVER_ADDRESS=0.0.0.0 STREAMLIT_SERVER_HEADLESS=true
EXPOSE 8501
CMD ["sh", "-c", "exec logreg-explorer --server.port=$PORT"]
