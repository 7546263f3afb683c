FROM python:3.12-slim
COPY install.sh requirements.txt /tmp/
RUN sh /tmp/install.sh
