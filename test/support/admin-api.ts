// One request to the admin API; `body` is JSON text, or a value.
// Rejects with the `status`, `code` and `message` of a refusal.
export async function requestApi(send, base, method, path, body, headers) {
  const response = await send(`${base}/api/v1${path}`, {
    method,
    headers: { ...(body && { 'content-type': 'application/json' }), ...headers },
    body: typeof body === 'string' ? body : body && JSON.stringify(body),
  });
  const text = await response.text();
  const reply = text && JSON.parse(text);
  if (response.ok) return reply;
  throw Object.assign(new Error(reply.error.message), { status: response.status, code: reply.error.code });
}
