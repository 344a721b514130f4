export class GridstepError extends Error {
  /** @type {number | undefined} That of the HTTP answer, if the server itself has refused. */
  status;

  /**
   * @param {string} code One of the server's, or `unreachable`, `replaced`, `closed` or `storage_failed`.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "GridstepError";
    this.code = code;
  }

  /**
   * The error that a failed HTTP request tells of.
   * @param {{status: number, text(): Promise<string>}} response
   */
  static async from(response) {
    const fallback = `http_${response.status}`;
    const text = (await response.text()).trim();
    try {
      const { type, code, message } = JSON.parse(text);
      return Object.assign(new GridstepError(code ?? fallback, message ?? text), type === "error" && { status: response.status });
    } catch {
      return new GridstepError(fallback, text || `the server answered ${response.status}`);
    }
  }
}
