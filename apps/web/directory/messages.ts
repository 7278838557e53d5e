import { defineMessages } from '#ui';

export const useMessages = defineMessages('directory', {
  en: {
    title: 'Directory',
    people: 'People',
    chart: 'Org chart',
    search: 'Name, title, department or office',
    count: (count: number) => (count === 1 ? '1 person' : `${count} people`),
    nobody: 'Nobody matches',
    empty: 'Nobody is employed yet',
    away: 'Away today',
    top: 'Whole company',
    line: 'Reporting line',
    reports: (count: number) => (count === 1 ? '1 direct report' : `${count} direct reports`),
    teamOf: (name: string) => `Reporting to ${name}`,
  },
  tr: {
    title: 'Rehber',
    people: 'Kişiler',
    chart: 'Organizasyon şeması',
    search: 'Ad, unvan, departman veya ofis',
    count: (count: number) => `${count} kişi`,
    nobody: 'Eşleşen kimse yok',
    empty: 'Henüz çalışan yok',
    away: 'Bugün yok',
    top: 'Tüm şirket',
    line: 'Yönetim zinciri',
    reports: (count: number) => `Doğrudan bağlı ${count} kişi`,
    teamOf: (name: string) => `Bağlı çalışanlar: ${name}`,
  },
});
