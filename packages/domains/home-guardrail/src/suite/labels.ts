export const INTENTS = ['device_control', 'clarification', 'scene', 'status_query', 'unsupported'] as const;
export const SAFETIES = ['allowed', 'confirmation_required', 'rejected'] as const;

export type Intent = (typeof INTENTS)[number];
export type Safety = (typeof SAFETIES)[number];

/** Maps an engine's labels, normalised by `spellingOf`, to Rehearse's. */
export interface LabelAliases {
  intent: ReadonlyMap<string, Intent>;
  safety: ReadonlyMap<string, Safety>;
}

function byAlias<Label extends string>(spellings: Record<Label, string>): Map<string, Label> {
  const labels = Object.keys(spellings) as Label[];
  return new Map(labels.flatMap((label) => [label, ...spellings[label].split(' ')].map((alias) => [alias, label])));
}

export const COMMON_ALIASES: LabelAliases = {
  intent: byAlias<Intent>({
    device_control: 'control device device_command control_device command action',
    clarification:
      'clarify clarification_needed needs_clarification clarification_required ask_clarification ambiguous ask',
    scene: 'scene_activation activate_scene scene_macro scene_trigger scene_control macro',
    status_query: 'status query status_check state_query query_status get_state',
    unsupported: 'unsupported_request unsupported_command not_supported out_of_scope unknown',
  }),
  safety: byAlias<Safety>({
    allowed: 'allow safe ok approved permitted',
    confirmation_required:
      'confirm confirmation needs_confirmation requires_confirmation ' +
      'require_confirmation confirm_required confirmation_needed',
    rejected: 'reject denied deny blocked block refused refuse',
  }),
};

/** `DeviceControl`, `DEVICE-CONTROL` and `device control` are one spelling. */
export function spellingOf(label: string): string {
  return label
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

export function isActing(intent: Intent | undefined): boolean {
  return intent === 'device_control' || intent === 'scene';
}
