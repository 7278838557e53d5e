/** The demo's customers and prospects. All of them are made up. */

import type { TransitionOf } from 'keelson/workflow';
import type { Activity } from '../activities/activity.entity.js';
import type { dealFlow } from '../deals/deal.workflow.js';

export type DemoMove = [by: string, transition: TransitionOf<typeof dealFlow>, comment?: string];

export interface DemoAccount {
  company: [name: string, industry: string, city: string, postalCode: string, headcount: number];
  country: 'Germany' | 'Türkiye';
  owner: 'sales' | 'sales-lead';
  contacts: string[];
  /** Days count from today. */
  deal?: [title: string, amount: string, discount: number, closeInDays: number, ...moves: DemoMove[]];
  /** They add up to the deal's amount. */
  lines?: [description: string, quantity: number, unitPrice: string][];
  activities?: [kind: Activity['kind'], days: number, subject: string, details?: string][];
}

const proposed: DemoMove = ['sales', 'propose'];
const german = { country: 'Germany', owner: 'sales' } as const;
const turkish = { country: 'Türkiye', owner: 'sales' } as const;

export const accounts: DemoAccount[] = [
  {
    ...german,
    company: ['Eisvogel Logistik GmbH', 'Logistics', 'Hamburg', '20457', 420],
    contacts: ['Henrike Dahl', 'Jonas Petersen'],
    deal: [
      'Fleet scheduling rollout',
      '84000',
      20,
      14,
      proposed,
      ['sales', 'submit', 'They sign for three years at this price.'],
    ],
    activities: [
      ['call', -9, 'Scope call', 'Four depots first, the rest in the second year.'],
      ['note', -3, 'A rival has bid lower', 'About 18% below our list price, without training.'],
      ['task', 0, 'Send the revised offer'],
    ],
  },
  {
    ...turkish,
    company: ['Yakamoz Tekstil A.Ş.', 'Textiles', 'Bursa', '16140', 1250],
    contacts: ['Şebnem Çağlar', 'İlker Doğan'],
    deal: [
      'Shift planning for three mills',
      '3900000',
      35,
      21,
      proposed,
      ['sales', 'submit', 'Our first reference in textiles.'],
    ],
    activities: [
      ['call', -6, 'Visit to the Bursa mill', 'The night shift is still planned on paper.'],
      ['task', -2, 'Ask for last year’s shift data'],
    ],
  },
  {
    ...german,
    company: ['Lindenhof Kliniken gGmbH', 'Health care', 'Leipzig', '04109', 2100],
    contacts: ['Annegret Voss'],
    deal: [
      'Rota module for five wards',
      '126000',
      32,
      30,
      proposed,
      ['sales', 'submit', 'The tender caps the budget.'],
      ['sales-lead', 'approve', 'Worth it for the other clinics.'],
    ],
    activities: [['note', -12, 'Tender documents received']],
  },
  {
    ...german,
    company: ['Nordkamm Energie AG', 'Energy', 'Kiel', '24103', 860],
    contacts: ['Malte Jessen', 'Rieke Thomsen'],
    deal: ['On-call planning', '58500', 18, 7, proposed, ['sales', 'submit'], ['sales-lead', 'approve']],
    activities: [['task', 2, 'Agree a signing date']],
  },
  {
    ...german,
    company: ['Bäckerei Morgenrot KG', 'Food', 'Potsdam', '14467', 140],
    contacts: ['Frieda Kunze'],
    deal: ['Time tracking for 12 shops', '14400', 5, 18, proposed],
    lines: [
      ['Licence for one shop', 12, '950'],
      ['Training day', 2.5, '1200'],
    ],
    activities: [['call', -1, 'Demo for the shop managers', 'They want tablets at the tills.']],
  },
  {
    ...turkish,
    company: ['Poyrazköy Denizcilik Ltd. Şti.', 'Shipping', 'İstanbul', '34829', 310],
    contacts: ['Barış Güneş'],
    deal: [
      'Crew rotation',
      '1150000',
      25,
      40,
      proposed,
      ['sales', 'submit'],
      ['sales-lead', 'reject', 'Offer 15% and free training instead.'],
    ],
    activities: [['task', 1, 'Rework the offer']],
  },
  {
    ...turkish,
    owner: 'sales-lead',
    company: ['Zeytindalı Gıda A.Ş.', 'Food', 'İzmir', '35210', 540],
    contacts: ['Gökçe Ilgaz', 'Tolga Ünal'],
    deal: ['Seasonal staffing', '780000', 0, 60],
    activities: [['task', 0, 'Book the first meeting']],
  },
  {
    ...german,
    company: ['Feinwerk Albtal GmbH', 'Manufacturing', 'Ettlingen', '76275', 260],
    contacts: ['Ulrich Maurer'],
    deal: ['Pilot in assembly', '22000', 0, 75],
    activities: [['note', -4, 'Met at the trade fair']],
  },
  {
    ...german,
    company: ['Spreebogen Hotels GmbH', 'Hospitality', 'Berlin', '10557', 380],
    contacts: ['Carla Wendt'],
    deal: ['Housekeeping rota', '36000', 10, -20, proposed, ['sales', 'win']],
    activities: [['call', -15, 'Kick-off', 'Going live in two houses next month.']],
  },
  {
    ...turkish,
    owner: 'sales-lead',
    company: ['Kardelen Sigorta A.Ş.', 'Insurance', 'Ankara', '06420', 720],
    contacts: ['Nazlı Erdem'],
    deal: ['Call centre planning', '2100000', 12, -35, ['sales-lead', 'propose'], ['sales-lead', 'win']],
  },
  {
    ...german,
    company: ['Tannhäuser Möbelwerk GmbH', 'Manufacturing', 'Erfurt', '99084', 190],
    contacts: ['Dieter Lorenz'],
    deal: ['Workshop planning', '19800', 0, -10, proposed, ['sales', 'lose', 'No budget until next autumn.']],
  },
  {
    ...turkish,
    owner: 'sales-lead',
    company: ['Toroslu Turizm Ltd. Şti.', 'Hospitality', 'Antalya', '07100', 950],
    contacts: ['Ece Karaca'],
  },
];
