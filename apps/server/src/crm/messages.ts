import { bilingual } from 'keelson/core';

export const crmMessages = bilingual({
  'menu.section.sales': ['Sales', 'Satış'],

  'resource.companies': ['Companies', 'Firmalar'],
  'model.Company': ['Company', 'Firma'],
  'field.Company.name': ['Name', 'Unvan'],
  'field.Company.industry': ['Industry', 'Sektör'],
  'field.Company.city': ['City', 'İl'],
  'field.Company.country': ['Country', 'Ülke'],
  'field.Company.postalCode': ['Postal code', 'Posta kodu'],
  'field.Company.customerSince': ['Customer since', 'Müşteri olma tarihi'],
  'field.Company.headcount': ['Headcount', 'Çalışan sayısı'],
  'field.Company.revenue': ['Revenue', 'Ciro'],
  'field.Company.notes': ['Notes', 'Açıklama'],
});
