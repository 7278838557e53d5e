import { Anchor } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { RelationJson, ResourceMeta } from '#api/core';
import { resourceRoute } from '../../app/meta.js';

export function LinksValue({ target, links }: { target: ResourceMeta; links: RelationJson[] }): ReactNode {
  return links.map(({ id, label }, index) => (
    <Fragment key={id}>
      {index > 0 && ', '}
      <Anchor component={Link} inherit to={resourceRoute(target.name, id)}>
        {label}
      </Anchor>
    </Fragment>
  ));
}
