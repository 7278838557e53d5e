import { Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ContentJson, OpenApiJson, OperationJson } from '#api/openapi';
import { useMessages } from './messages.js';
import { outline } from './outline.js';

export function OperationDetails({
  document,
  operation,
}: {
  document: OpenApiJson;
  operation: OperationJson;
}): ReactNode {
  const t = useMessages();
  const contentText = (content: ContentJson = {}): string =>
    Object.entries(content)
      .map(([type, { schema }]) => `${type} ${outline(document, schema)}`)
      .join('\n');
  const parameters = operation.parameters.map(({ name, required, schema }) => {
    const type = schema.properties
      ? `[${Object.keys(schema.properties).join(' | ')}]`
      : `${required ? '' : '?'}: ${outline(document, schema)}`;
    return name + type;
  });
  const responses = Object.entries(operation.responses);
  const answers = responses.flatMap(([status, response]) =>
    '$ref' in response ? [] : [`${status} ${contentText(response.content)}`],
  );
  const problems = responses.flatMap(([status, response]) =>
    '$ref' in response
      ? [`${status}: ${document.components.responses[response.$ref.split('/').at(-1) ?? '']?.description}`]
      : [],
  );
  const sections = [
    [t.parameters, parameters.join('\n')],
    [t.body, contentText(operation.requestBody?.content)],
    [t.answer, answers.join('\n')],
    [t.problems, problems.join('\n').replaceAll('`', '')],
  ];

  return (
    <Stack gap="sm">
      <Text size="sm" lang="en">
        {operation.description.replaceAll('`', '')}
      </Text>
      {sections
        .filter(([, text]) => text)
        .map(([title, text]) => (
          <div key={title}>
            <Text size="sm" fw={600} mb={4}>
              {title}
            </Text>
            <Code block lang="en" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
              {text}
            </Code>
          </div>
        ))}
    </Stack>
  );
}
