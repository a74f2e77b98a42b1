import { TriangleAlert } from 'lucide-react';
import { missingImages } from '../files/images';
import type { Doc } from '../model/document';
import { useSignal } from '../model/signal';
import { warnings } from '../view/viewport';

/** Those of the effect as it plays, and those from when its file was read. */
export function Warnings({ doc }: { doc: Doc }) {
  const live = useSignal(warnings);
  const all = [...new Set([...live, ...doc.notes])];
  return (
    all.length > 0 && (
      <details className="warnings" open>
        <summary>
          <TriangleAlert size={13} /> {all.length} {all.length === 1 ? 'warning' : 'warnings'}
        </summary>
        <ul aria-label="Warnings" className="scroll" tabIndex={0}>
          {missingImages(doc.assets).length > 0 && (
            <li className="muted">Drop the missing images, or their folder, onto the page.</li>
          )}
          {all.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </details>
    )
  );
}
