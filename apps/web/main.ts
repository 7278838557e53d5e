import { startApp } from '#ui';
import { builtInFeatures } from '#ui/features';
import { dealBoard } from './deal-board/index.js';
import { home } from './home/index.js';
import { directory } from './directory/index.js';
import { leave } from './leave/index.js';
import { payroll } from './payroll/index.js';
import { people } from './people/index.js';
import { reports } from './reports/index.js';
import { selfService } from './self-service/index.js';
import { planning } from './planning/index.js';
import { setUp } from './set-up/index.js';
import { users } from './users/index.js';

startApp([
  ...builtInFeatures,
  // The reference app's own pages.
  setUp,
  people,
  selfService,
  leave,
  home,
  reports,
  planning,
  directory,
  payroll,
  dealBoard,
  users,
]);
