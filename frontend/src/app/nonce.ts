/** What a library's own <style> tag must carry to pass the Content-Security-Policy. */
export function cspNonce(): string {
  return document.querySelector<HTMLMetaElement>("meta[name=csp-nonce]")!.content;
}
