// Python takes the time from `Date.now`. This keeps that near the server's, and stops it from going
// back, so that a phone whose clock is wrong or has been reset still files things in order.

const TOLERANCE_MS = 5000;

const onThePhone = Date.now;
let ahead = 0;
let latest = 0;

Date.now = () => {
  if (onThePhone() + ahead < latest - TOLERANCE_MS) ahead = latest - onThePhone();
  return (latest = onThePhone() + ahead);
};

export const notes = () => ({ ahead, latest: Date.now() });

export function restore(noted) {
  if (noted) ({ ahead, latest } = noted);
}

export function setTo(serversTime) {
  if (Math.abs(serversTime - Date.now()) > TOLERANCE_MS) [ahead, latest] = [serversTime - onThePhone(), serversTime];
}
