export const BYTES = 'application/octet-stream';

/** How each image that a page may show begins, read as Latin-1. */
const IMAGES: Record<string, (head: string) => boolean> = {
  'image/png': (head) => head.startsWith('\x89PNG\r\n\x1a\n'),
  'image/jpeg': (head) => head.startsWith('\xff\xd8\xff'),
  'image/gif': (head) => /^GIF8[79]a/.test(head),
  'image/webp': (head) => /^RIFF[^]{4}WEBP/.test(head),
};

export const isShownImage = (mediaType: string): boolean => Object.hasOwn(IMAGES, mediaType);

/** The bytes decide what is such an image. For any other file the sender is believed. */
export function mediaTypeOf(declared: string, head: Buffer): string {
  const start = head.toString('latin1', 0, 12);
  const image = Object.keys(IMAGES).find((type) => IMAGES[type]?.(start));
  const type = declared.toLowerCase();
  return image ?? (/^[\w.+-]{1,40}\/[\w.+-]{1,100}$/.test(type) && !isShownImage(type) ? type : BYTES);
}

/** Pages trust scripts and styles from their own origin, so no upload is served as one, or as a document. */
export function servedType(mediaType: string): string {
  return /script|html|css|xsl|[/+]xml$|^multipart\//.test(mediaType) ? BYTES : mediaType;
}
