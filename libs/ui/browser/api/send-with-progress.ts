/** Like `fetch`, which cannot say how much of a body has been sent. */
export function sendWithProgress(
  url: string,
  { method = 'POST', headers = {}, body }: { method?: string; headers?: Record<string, string>; body?: FormData | string },
  onProgress: (fraction: number) => void,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
    request.onerror = request.onabort = () => reject(new Error('The upload failed.'));
    request.onload = () => {
      const lines = request.getAllResponseHeaders().split('\r\n').filter(Boolean);
      const pairs = lines.map((line) => line.split(/: (.*)/s, 2) as [string, string]);
      resolve(new Response(request.responseText || null, { status: request.status, headers: pairs }));
    };
    request.send(body);
  });
}
