// The whole file as text, with completion from the schema and mistakes marked where they are.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { json, jsonLanguage } from '@codemirror/lang-json';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation, Prec, Transaction } from '@codemirror/state';
import { oneDark } from '@codemirror/theme-one-dark';
import { EditorView, basicSetup } from 'codemirror';
import { findNodeAtLocation, getLocation, parse, parseTree } from 'jsonc-parser';
import { useEffect, useRef } from 'react';
import { messageOf } from '../../dom';
import { docFrom, forgetBulk, textOf } from '../files/json-source';
import { TextError } from '../files/json-text';
import type { Doc } from '../model/document';
import { type Path, getAt, pathIn } from '../model/json';
import { MATERIAL } from '../model/material';
import { PREVIEW } from '../model/preview';
import {
  STORED,
  type Schema,
  formOf,
  formsOf,
  helpOf,
  hintsOf,
  keysOf,
  resolve,
  schemaAt,
  typeOf,
} from '../model/schema';
import * as session from '../model/session';
import { useSignal } from '../model/signal';

/** Typing with no longer pause than this is one step of the history. */
const TYPING_PAUSE = 1000;
const fromOutside = Annotation.define<boolean>();

function schemaFor(root: unknown, path: Path): Schema | undefined {
  const material = path.findIndex(
    (_, at) => hintsOf(schemaAt(STORED, root, path.slice(0, at + 1)) ?? {}).control === 'material',
  );
  if (material >= 0) return schemaAt(MATERIAL, {}, path.slice(material + 1));
  return (path[0] === 'preview' && schemaAt(PREVIEW, {}, path.slice(1))) || schemaAt(STORED, root, path);
}

function complete(context: CompletionContext): CompletionResult | null {
  const text = context.state.doc.toString();
  const word = context.matchBefore(/"?\w*/)!;
  if (word.from === word.to && !context.explicit) return null;
  const { path, isAtPropertyKey } = getLocation(text, context.pos);
  const root: unknown = parse(text);
  const parent = schemaFor(root, path.slice(0, -1));
  if (!parent) return null;
  let options: Completion[];
  if (isAtPropertyKey) {
    const form = formOf(parent, getAt(root, path.slice(0, -1)) ?? {});
    const keys = [...(typeOf(form) ? ['type'] : []), ...keysOf(form)];
    options = keys.map((key) => ({
      label: key,
      type: 'property',
      info: helpOf(resolve(form.properties![key])),
      apply: `"${key}": `,
    }));
  } else {
    const forms = path.at(-1) === 'type' ? formsOf(parent) : formsOf(schemaFor(root, path) ?? {});
    const words = forms.flatMap(
      (form) =>
        (path.at(-1) === 'type'
          ? (typeOf(form) ?? [])
          : form.type === 'boolean'
            ? [true, false]
            : (form.enum ?? [])) as unknown[],
    );
    options = words
      .filter((option) => typeof option !== 'number')
      .map((option) => ({ label: String(option), type: 'enum', apply: JSON.stringify(option) }));
  }
  const from = word.from + Number(word.text.startsWith('"'));
  // The quotes that are there already are replaced too.
  const replacing = (option: Completion): Completion => ({
    ...option,
    apply(view, _completion, _from, to) {
      const insert = String(option.apply);
      const end = to + Number(view.state.sliceDoc(to, to + 1) === '"');
      view.dispatch({
        changes: { from: word.from, to: end, insert },
        selection: { anchor: word.from + insert.length },
      });
    },
  });
  return { from, options: options.map(replacing) };
}

function diagnose(text: string, error: unknown): Diagnostic {
  const message = messageOf(error);
  if (error instanceof TextError)
    return { from: error.offset, to: Math.min(error.offset + 1, text.length), severity: 'error', message };
  const [tree, path] = [parseTree(text), pathIn(message)];
  const node = tree && path.map((_, cut) => findNodeAtLocation(tree, path.slice(0, path.length - cut))).find(Boolean);
  const { offset = 0, length = 1 } = node?.parent?.type === 'property' ? node.parent : (node ?? {});
  return { from: offset, to: Math.min(offset + length, text.length), severity: 'error', message };
}

/** Every change is read at once, so that a save or a draft never lacks the latest. */
function connect(parent: HTMLElement): () => void {
  let shown: Doc = session.currentDoc();
  let isReading = false;
  let typedAt = 0;
  forgetBulk();
  const settled = textOf(shown);
  const mark = (diagnostics: Diagnostic[]): void =>
    queueMicrotask(() => view.dispatch(setDiagnostics(view.state, diagnostics)));
  const read = (text: string): void => {
    if (performance.now() - typedAt > TYPING_PAUSE) session.beginGesture();
    typedAt = performance.now();
    isReading = true;
    try {
      session.commit(docFrom(text, session.currentDoc()));
      shown = session.currentDoc();
      session.unreadText.value = undefined;
      mark([]);
    } catch (error) {
      session.unreadText.value = { text, error: messageOf(error) };
      mark([diagnose(text, error)]);
    } finally {
      isReading = false;
    }
  };
  const view: EditorView = new EditorView({
    parent,
    doc: session.unreadText.value?.text ?? settled,
    extensions: [
      basicSetup,
      json(),
      oneDark,
      lintGutter(),
      jsonLanguage.data.of({ autocomplete: complete }),
      Prec.high(
        EditorView.theme({
          '&': { height: '100%', background: 'none' },
          '.cm-gutters': { background: 'var(--panel)' },
        }),
      ),
      EditorView.contentAttributes.of({ 'aria-label': 'The effect as JSON' }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) read(state.doc.toString());
      }),
    ],
  });
  if (session.unreadText.value) read(session.unreadText.value.text);

  // Text with a mistake in it stays until it is mended or reverted.
  let hadMistake = session.unreadText.value !== undefined;
  const follow = (): void => {
    const wasReverted = hadMistake && !session.unreadText.value;
    hadMistake = session.unreadText.value !== undefined;
    if (isReading || hadMistake || (shown === session.currentDoc() && !wasReverted)) return;
    shown = session.currentDoc();
    const [before, after] = [view.state.doc.toString(), textOf(shown)];
    let from = 0;
    while (from < before.length && before[from] === after[from]) from++;
    view.dispatch({
      changes: { from, to: before.length, insert: after.slice(from) },
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
    mark([]);
  };
  const stops = [session.history.subscribe(follow), session.unreadText.subscribe(follow)];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}

export default function JsonView() {
  const host = useRef<HTMLDivElement>(null);
  const unread = useSignal(session.unreadText);
  const opening = useSignal(session.openings);
  useEffect(() => connect(host.current!), [opening]);
  return (
    <div className="json">
      <div ref={host} />
      <p className={unread ? 'help error' : 'help'} role="status">
        {unread
          ? `${unread.error} The last good version is playing. `
          : 'It plays as you type. Names such as "@bulk-…" stand for images and long lists.'}
        {unread && <button onClick={() => (session.unreadText.value = undefined)}>Revert</button>}
      </p>
    </div>
  );
}
