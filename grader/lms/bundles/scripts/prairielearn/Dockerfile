FROM python:3.12-slim
COPY install.sh requirements.txt wasm.txt /tmp/setup/
COPY tests/grader /tmp/setup/grader
RUN sh /tmp/setup/install.sh && rm -r /tmp/setup
