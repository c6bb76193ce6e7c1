FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/roccalc UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# The dependencies first, so that their layer outlasts changes to the code.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY README.md LICENSE ./
COPY app app
COPY templates templates
COPY static static
COPY translations translations
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home roccalc && install -d -o roccalc -m 700 /data
COPY --from=build /opt/roccalc /opt/roccalc
ENV PATH=/opt/roccalc/bin:$PATH ROCCALC_DATABASE_URL=sqlite:////data/roccalc.db
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=15s --timeout=5s \
  CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["roccalc", "serve", "--host", "0.0.0.0"]
