export class GridstepError extends Error {
  /**
   * @param {string} code One of the server's, or `unreachable`, `replaced` or `closed`.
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
      const { code, message } = JSON.parse(text);
      return new GridstepError(code ?? fallback, message ?? text);
    } catch {
      return new GridstepError(fallback, text || `the server answered ${response.status}`);
    }
  }
}
