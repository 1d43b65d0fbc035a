FROM python:3.11-slim AS build
RUN python -m venv /opt/hako
WORKDIR /source
COPY requirements.txt .
RUN /opt/hako/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY engine engine
COPY migrations migrations
COPY server server
COPY web web
RUN /opt/hako/bin/pip install --no-cache-dir --no-deps .
COPY deploy/hako .
RUN install -m 755 hako /opt/hako/bin/hako

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home hako && install -d -o hako /data
# /data is Hako's data folder, whichever command the container is given.
RUN ln -s /data /var/lib/hako
ENV XDG_DATA_HOME=/var/lib
COPY --from=build /opt/hako /opt/hako
# A container's own address is of no use to a phone, so none is looked for.
ENV PATH=/opt/hako/bin:$PATH HAKO_FIND_ADDRESS=false
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.getenv('HAKO_PORT') or os.getenv('PORT') or 8000)); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["hako", "serve"]
