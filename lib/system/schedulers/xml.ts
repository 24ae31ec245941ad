import { cannotRun } from './scheduler';

const ENTITIES = Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' });

export function toXml(text: string): string {
  if (/[^ -\uffff]/.test(text)) throw cannotRun('the scheduler', 'a control character');
  return ENTITIES.reduce((xml, [char, entity]) => xml.replaceAll(char, entity), text);
}

export const fromXml = (xml: string): string =>
  ENTITIES.reduceRight((text, [char, entity]) => text.replaceAll(entity, char), xml);

/** What is inside the first element of that name. */
export const inside = (xml: string, name: string): string | undefined =>
  new RegExp(`<${name}>(.*?)</${name}>`, 's').exec(xml)?.[1];
