"""The yardstick: a bare async FastAPI route."""

from fastapi import FastAPI

app = FastAPI()


@app.get("/healthz")
async def healthz():  # type: ignore[no-untyped-def]  # A return type would make FastAPI validate the answer.
    return {"status": "ok"}
