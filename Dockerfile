FROM python:3.11-slim AS build
RUN python -m venv /venv
WORKDIR /source
COPY requirements.txt ./
RUN /venv/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN /venv/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# A new named volume takes its owner from this folder.
RUN useradd --uid 10001 --no-create-home meleebot && install -d -o meleebot -g meleebot -m 700 /data
COPY --from=build /venv /venv
ENV PATH=/venv/bin:$PATH PYTHONUNBUFFERED=1 MELEEBOT_DATABASE=/data/meleebot.db
USER meleebot
WORKDIR /data
VOLUME /data
CMD ["meleebot", "run"]
