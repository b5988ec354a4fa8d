// The server's time, so that a countdown is right on a device whose own clock is not.

let offset = 0;

export const serverNow = () => Date.now() + offset;

export function setClockBy(response) {
  const time = Date.parse(response.headers.get("X-Server-Time"));
  if (time) offset = time - Date.now();
}

/** A push has no header, but no event lies in the future. This follows a sandbox that skips time. */
export function catchUpWith(event) {
  offset += Math.max(0, Date.parse(event.At) - serverNow());
}

export const secondsUntil = (deadline) => Math.max(0, (Date.parse(deadline) - serverNow()) / 1000);

export const pause = (millis) => new Promise((resume) => setTimeout(resume, millis));
