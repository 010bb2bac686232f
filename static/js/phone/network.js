export const isOurs = (response) => response.headers.get("X-Site") === "chaharbarg";
export const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Null if nothing, or only a gateway's failure, comes in time. A Wi-Fi's login page is shown only
// where the phone has no page of its own.
export async function fromTheServer(request, { patience, onLate, onlyOurs }) {
  const asked = fetch(request).catch(() => null);
  const response = await (patience ? Promise.race([asked, after(patience)]) : asked);
  if (response === undefined) asked.then((late) => late && onLate());
  if (!response || response.type === "opaqueredirect") return response;
  if (isOurs(response)) return onlyOurs && response.status >= 500 ? null : response;
  return onlyOurs || (response.status >= 500 && response.status !== 511) ? null : response;
}
