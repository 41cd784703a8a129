import { StickyNote } from "lucide-react";
import { useState } from "react";
import { readingOrder } from "../../canvas/navigation";
import type { Point } from "../../canvas/scene/geometry";
import type { NodeShape } from "../../canvas/scene/scene";
import { newEdge } from "../../document/edits";
import { partKey, type Outlet } from "../../document/structure";
import { refusalOf } from "../../document/wiring";
import { t } from "../../i18n";
import { NodeIcon, Segmented } from "../../kit";
import { add, connect } from "../actions";
import { useEditor, type Editor } from "../editor";
import { aboutType, typesInOrder } from "../families";
import { addNext } from "../gestures/place";
import { suits, type Slot } from "../placement";
import { isAvailable, perform } from "./command";
import { ALL_COMMANDS, COMMANDS } from "./commands";
import { keysInWords } from "./keys";
import { Picker, type Option } from "./Picker";

function typeOptions(editor: Editor, slot: Slot, choose: typeof addNext): Option[] {
  return typesInOrder(editor.types)
    .filter((type) => suits(type, slot, editor.document))
    .map((type) => ({
      key: `type ${type.type}`,
      label: t(type.title),
      about: aboutType(type),
      icon: <NodeIcon nodeType={type} />,
      choose: () => choose(editor, type),
    }));
}

const nodeOption = (editor: Editor, node: NodeShape, choose: () => void): Option => ({
  key: partKey(node),
  label: node.name,
  detail: node.summary,
  about: node.id,
  icon: <NodeIcon nodeType={editor.types[node.type]} />,
  choose,
});

/** Lets the keyboard say what the pointer says by where it presses. */
function PortChoice({ outlet, onChange }: { outlet: Outlet; onChange: (outlet: Outlet) => void }) {
  const { ports, portRow } = useEditor().scene.nodes.get(outlet.from) ?? { ports: [] };
  if (ports.length < 2) return null;
  return (
    <div className="row chooser-ports">
      <small>{t("Leaves by")}</small>
      <Segmented
        label={t("Leaves by")}
        value={outlet.port ?? ""}
        options={ports.map(({ name, label }) => ({ value: portRow || name === "error" ? name : "", label }))}
        onChange={(port) => onChange({ from: outlet.from, port: port || undefined })}
      />
    </div>
  );
}

export function AddPicker({ slot: first, near }: { slot: Slot; near?: Point }) {
  const editor = useEditor();
  const [slot, setSlot] = useState(first);
  return (
    <Picker
      label={t("Add a node")}
      near={near}
      options={typeOptions(editor, slot, (_, type) => add(editor, type, slot))}
    >
      {!near && "outlet" in slot && <PortChoice outlet={slot.outlet} onChange={(outlet) => setSlot({ outlet })} />}
    </Picker>
  );
}

export function ConnectPicker({ outlet: first }: { outlet: Outlet }) {
  const editor = useEditor();
  const [outlet, setOutlet] = useState(first);
  const options = readingOrder(editor.scene)
    .filter((shape) => shape.kind === "node")
    .filter((node) => !refusalOf(editor.document, newEdge(outlet, node.id)))
    .map((node) => nodeOption(editor, node, () => connect(editor, outlet, node.id)));
  return (
    <Picker label={t("Connect to…")} options={options}>
      <PortChoice outlet={outlet} onChange={setOutlet} />
    </Picker>
  );
}

export function FindPicker() {
  const editor = useEditor();
  const options = readingOrder(editor.scene).flatMap((shape): Option[] => {
    const choose = () => editor.goTo(shape);
    if (shape.kind === "node") return [nodeOption(editor, shape, choose)];
    return shape.kind === "note"
      ? [{ key: partKey(shape), label: shape.lines.join(" ") || t("An empty note"), icon: <StickyNote />, choose }]
      : [];
  });
  return <Picker label={t("Find a node")} options={options} />;
}

export function CommandPicker() {
  const editor = useEditor();
  const commands = ALL_COMMANDS.filter((command) => command !== COMMANDS.commands && isAvailable(command, editor)).map(
    (command) => ({
      key: command.label,
      label: command.label,
      icon: <command.icon />,
      shortcut: keysInWords(command.keys?.[0]),
      choose: () => void perform(command, editor),
    }),
  );
  const additions = (editor.editable ? typeOptions(editor, {}, addNext) : []).map((option) => ({
    ...option,
    label: t("Add “{name}”", { name: option.label }),
  }));
  return <Picker label={t("Type a command")} options={[...commands, ...additions]} />;
}
