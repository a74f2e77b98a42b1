let painting = Promise.resolve();

/** A picture that has to be painted waits its turn, so that a page of them does not hold up the editor. */
export function Thumbnail({ picture }: { picture: string | (() => string) }) {
  const paint = (image: HTMLImageElement | null): void => {
    if (!image || image.src || typeof picture === 'string') return;
    painting = painting.then(async () => {
      await new Promise((resume) => setTimeout(resume));
      if (image.isConnected) image.src ||= picture();
    });
  };
  return <img ref={paint} src={typeof picture === 'string' ? picture : undefined} alt="" draggable={false} />;
}
