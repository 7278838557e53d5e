import { Select, SimpleGrid, Stack, TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { type FormProps, Panel } from '#ui';
import { type FormParts, GeneratedForm } from '../resources/form/generated-form.js';
import { nameFor, useOpenResources } from './definitions.js';
import { useMessages } from './messages.js';

/** The form of a field that an admin adds. It asks only what the chosen type and mask need. */
export default function FieldForm(props: FormProps): ReactNode {
  const t = useMessages();
  const resources = useOpenResources();
  const { resource, record } = props;

  function layout({ values, errors, set, input }: FormParts): ReactNode {
    const described = (name: string): { label?: string; description?: string; error?: string } => {
      const field = resource.fields.find((each) => each.name === name);
      return { label: field?.label, description: field?.hint, error: errors[name] };
    };
    const { permissions = [] } = resources.find(({ value }) => value === values.resource) ?? {};
    const permission = (values.permission ?? permissions[0]?.value ?? null) as string | null;
    // The API takes any permission, so a stored one may not be on offer.
    const others = permission && !permissions.some(({ value }) => value === permission) ? [permission] : [];
    const follows = !record && (values.name ?? '') === nameFor(String(values.label ?? ''));

    return (
      <>
        <Panel>
          <Stack>
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <Select
                {...described('resource')}
                required
                disabled={record !== undefined}
                allowDeselect={false}
                data={resources.map(({ value, label }) => ({ value, label }))}
                value={values.resource as string | null}
                onChange={(chosen) => set({ resource: chosen, permission: null })}
              />
              <TextInput
                {...described('label')}
                required
                value={String(values.label ?? '')}
                onChange={({ target }) =>
                  set({ label: target.value, ...(follows && { name: nameFor(target.value) }) })
                }
              />
              {input('type')}
              {input('name')}
            </SimpleGrid>
            {values.type === 'choice' && (
              <TagsInput
                {...described('choices')}
                required
                splitChars={['\n']}
                value={(values.choices ?? []) as string[]}
                onChange={(choices) => set({ choices })}
              />
            )}
            {input('required')}
            {record && input('archived')}
          </Stack>
        </Panel>
        <Panel title={t.protection}>
          <Stack>
            {input('personal')}
            {input('mask')}
            {Boolean(values.mask) && (
              <Select
                {...described('permission')}
                allowDeselect={false}
                data={[...permissions, ...others]}
                value={permission}
                onChange={(chosen) => set({ permission: chosen })}
              />
            )}
          </Stack>
        </Panel>
      </>
    );
  }

  return <GeneratedForm {...props} layout={layout} />;
}
