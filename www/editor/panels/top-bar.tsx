import { ChevronDown, Download, FolderOpen, History, Redo2, Share2, Undo2 } from 'lucide-react';
import { STARTERS } from '../../assets/starters';
import { IconButton } from '../controls/icon-button';
import { Menu } from '../controls/menu';
import { TextField } from '../controls/text-field';
import { draftState } from '../files/drafts';
import { chooseEffect, openStarter } from '../files/opening';
import { copyAsCode, save, share } from '../files/saving';
import * as session from '../model/session';
import { useSignal } from '../model/signal';
import type { Recording } from './record-dialog';

export type DialogName = 'drafts' | Recording;

function DraftState() {
  return <span className="muted draft-state">{useSignal(draftState).text}</span>;
}

export function TopBar({ onDialog }: { onDialog(name: DialogName): void }) {
  const { past, doc, future } = useSignal(session.history);
  const starters = STARTERS.map(({ name: label }) => ({ label, action: () => openStarter(label) }));
  const exports = [
    { label: 'Copy as code', action: copyAsCode },
    { label: 'Sprite sheet…', action: () => onDialog('sheet') },
    { label: 'Video…', action: () => onDialog('video') },
  ];
  return (
    <header className="top line">
      <a className="brand" href="./" title="To the playground">
        <img src="icon.svg" alt="" />
        Emberwake
      </a>
      <Menu label="New" items={() => starters}>
        New <ChevronDown size={12} />
      </Menu>
      <IconButton icon={FolderOpen} label="Open" shortcut="Ctrl+O" showsLabel onClick={chooseEffect} />
      <IconButton icon={History} label="Drafts" showsLabel onClick={() => onDialog('drafts')} />
      <hr />
      <IconButton icon={Undo2} label="Undo" shortcut="Ctrl+Z" disabled={past.length === 0} onClick={session.undo} />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut="Ctrl+Shift+Z"
        disabled={future.length === 0}
        onClick={session.redo}
      />
      <span className="gap" />
      <TextField
        label="Effect name"
        className="effect-name"
        value={doc.name}
        onChange={(name) => session.setValue(['name'], name)}
      />
      <DraftState />
      <span className="gap" />
      <Menu label="Export" items={() => exports}>
        Export <ChevronDown size={12} />
      </Menu>
      <IconButton icon={Share2} label="Share" showsLabel onClick={share} />
      <IconButton icon={Download} label="Save" shortcut="Ctrl+S" showsLabel className="primary" onClick={save} />
    </header>
  );
}
