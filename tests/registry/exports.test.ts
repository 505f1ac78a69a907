import { expect, test } from 'vitest';
import { readDate } from '../../core/time/dates.js';
import { parseSource } from '../../registry/sources/parse.js';

const parse = (lines, options = {}) =>
  parseSource({
    source: 'a',
    files: [['a', Buffer.from([lines].flat().join('\n'))]],
    format: 'csv',
    zone: 'UTC',
    now: 0,
    ...options,
  });
const at = Date.parse;

/** The rows of an ordinary export, which must leave nothing to warn of. */
function quietRows(lines, options = {}) {
  const { rows, warnings, unreadColumns } = parse(lines, options);
  expect([...warnings, ...unreadColumns, ...rows.flatMap(({ details }) => details?.unknownStatus ?? [])]).toEqual([]);
  return rows;
}

test('Trello: a list or a tick ends a card, and archived cards and lists are skipped', () => {
  const rows = quietRows([
    'Card ID,Card Name,Card Description,Labels,Due Date,Last Activity Date,List ID,List Name,Archived,Due Complete,Due Reminder',
    'c1,Oil the gate,Both hinges,"steward (green), (red)",2027-03-05T10:00:00.000Z,2027-02-01T09:00:00.000Z,l1,Doing,false,false,1440',
    'c2,Clear the gutter,,,,,l2,Done 🎉,false,false,',
    'c3,Cut the hedge,,,,,l1,Doing,false,true,',
    'c4,Archived card,,,,,l1,Doing,true,false,',
    'c5,In an archived list,,,,,l3,[Archived] Spring,false,false,',
  ]);
  expect(rows).toMatchObject([
    { ref: 'c1', body: 'Both hinges', labels: ['steward'], started: true, dueAt: at('2027-03-05T10:00Z') },
    { state: 'done' },
    { state: 'done' },
  ]);
});

test('Todoist: only tasks are items, with their notes, sub-tasks, labels and dates', () => {
  const rows = quietRows([
    'TYPE,CONTENT,PRIORITY,INDENT,DATE,DATE_LANG,TIMEZONE,DEADLINE,DEADLINE_LANG',
    'meta,view_style=board,,,,,,,',
    'task,Oil the gate @garden,1,1,5 Mar 2027 09:00,en,Asia/Tokyo,,',
    'note,The can is in the shed,,,,,,,',
    'task,Buy oil,4,2,2027-03-01,en,Asia/Tokyo,2027-03-04,en',
    'section,Weekly,,,,,,,',
    'task,Water the ferns,4,2,jeden Montag,de,,,',
  ]);
  expect(rows).toMatchObject([
    {
      labels: ['garden'],
      priority: 1,
      parts: 1,
      dueAt: at('2027-03-05T00:00Z'),
      details: { comments: ['The can is in the shed'] },
    },
    { dueAt: at('2027-03-04'), details: { parentLine: 3, startsAt: at('2027-03-01') } },
    { dueAt: null, details: { comments: ['DATE:\njeden Montag'] } },
  ]);
  expect(rows[2].details.parentLine).toBeUndefined();
});

test('Todoist: a date that depends on the day of the export is named, and not guessed', () => {
  expect(parse(['TYPE,CONTENT,INDENT,DATE', 'task,A,1,tomorrow', 'task,B,1,next week'])).toMatchObject({
    rows: [{ dueAt: null }, { dueAt: null }],
    warnings: [expect.stringMatching(/2 dates are not used.*“tomorrow” and “next week”/)],
  });
});

test.each([
  ['15 Oct', '2026-10-15'],
  ['Mar 3rd', '2027-03-03'],
  ['Oct 15 at 9am', '2026-10-15T09:00Z'],
  ['5 Jan @ 14:30', '2027-01-05T14:30Z'],
  ['15. Okt 09:00', '2026-10-15T09:00Z'],
  ['15 de octubre', '2026-10-15'],
  ['3月5日', '2027-03-05'],
])('Todoist: %s is in the nearest year, and a warning says so', (date, due) => {
  expect(parse(['TYPE,CONTENT,INDENT,DATE', `task,A,1,${date}`], { now: at('2027-01-10') })).toMatchObject({
    rows: [{ dueAt: at(due) }],
    warnings: [expect.stringContaining(`is ${due.slice(0, 10)}`)],
  });
});

test('Asana: Completed At decides, and links are by id or by a name that may hold commas or repeat', () => {
  const rows = quietRows([
    'Task ID,Completed At,Name,Section/Column,Parent task,Blocked By (Dependencies),Blocking (Dependencies),Status',
    '11,2027-01-04,"Sand, then prime",Walls,,,,In progress',
    '12,,Paint,Done,,"Sand, then prime, 14",,On track',
    '13,,Paint,Ceiling,,,12,Needs a quote',
    '14,,Buy a roller,,Paint,,,',
  ]);
  expect(rows).toMatchObject([
    { state: 'done' },
    { state: 'open', dependsOn: ['11', '14', '13'], parts: 0 },
    { state: 'open', parts: 1 },
    { details: { parents: ['13'] } },
  ]);
});

test.each(['1202.0', '1,202', '1 202', '1.202e+03', '#1202'])('a dependency on %s is on the row 1202', (id) => {
  const [row] = quietRows(['ID;Task;Done;Priority;Blocked by', `1201;A;;1.0;${id}`, '1202;B;;;']);
  expect(row).toMatchObject({ dependsOn: ['1202'], priority: 1 });
});

test('ids that a spreadsheet has rounded are not used', () => {
  expect(parse(['Task ID,Name,Done', '1.20936E+15,A,', '1.20936E+15,B,'])).toMatchObject({
    rows: [{ ref: null }, { ref: null }],
    warnings: [expect.stringContaining('rounded the id')],
  });
});

test('GitLab: the id is the one that people see, times are UTC, and a due date is the workspace’s day', () => {
  const rows = quietRows(
    [
      'ID,IID,Title,State,Created At (UTC),Closed At (UTC),Due Date,Parent ID,Parent IID,Parent Title,Weight',
      '2,1,Epic,Open,2027-01-02 10:00:00,,2027-02-01,,,,2',
      '3,2,Part,Closed,2027-01-02 11:00:00,2027-01-03 11:00:00,,2,1,Epic,',
    ],
    { zone: 'Asia/Tokyo' },
  );
  expect(rows).toMatchObject([
    { ref: '1', createdAt: at('2027-01-02T10:00Z'), dueAt: at('2027-02-01T00:00+09:00'), partsClosed: 1 },
    { ref: '2', state: 'done', details: { parents: ['1'] } },
  ]);
});

test('GitLab: the apostrophe that guards a later line is dropped, and one that was typed stays', () => {
  const bodies = ["'# Steps\n- open it", "'; a note", "'Tis broken\non two lines"];
  const lines = bodies.map((body, index) => `${index + 1},Task ${index},Open,ada,"${body}"`);
  const bodiesUnder = (header) => quietRows([header, ...lines]).map((row) => row.body);
  expect(bodiesUnder('Issue ID,Title,State,Author Username,Description')).toEqual([
    '# Steps\n- open it',
    '; a note',
    bodies[2],
  ]);
  expect(bodiesUnder('ID,Title,State,Author,Description')).toEqual(bodies);
});

test('Notion: ranges, relations and checkboxes', () => {
  const rows = quietRows([
    'Task name,Done,Due,Parent-task,Sub-tasks,Blocked By,Created time',
    '"Sand, then prime",Yes,"March 1, 2027 → March 3, 2027",Paint (Tasks/Paint%201f.md),,,"January 2, 2027 1:52 PM"',
    'Paint,No,"March 5, 2027 3:00 PM (GMT+1) → 4:30 PM",,"Sand, then prime (Tasks/Sand%202e.md)","Sand, then prime (https://www.notion.so/Sand-2e?pvs=21), Gone (old) (Tasks/Gone%20(old)%203d.md)",',
  ]);
  expect(rows).toMatchObject([
    { state: 'done', dueAt: at('2027-03-03'), details: { startsAt: at('2027-03-01'), parentLine: 3 } },
    { state: 'open', dueAt: at('2027-03-05T15:30Z'), dependsOn: ['Sand, then prime', 'Gone (old)'], partsClosed: 1 },
  ]);
});

test.each([
  [
    'Zusammenfassung;Vorgangsschlüssel;Status;Lösung;Erstellt;Zuletzt angesehen;Eingehende Vorgangsverknüpfung (Blocks)',
    ['In Arbeit', 'Fertig', 'Wird nicht erledigt', '19/Mär/26 7:31 PM'],
  ],
  [
    'Résumé;Clé de ticket;État;Résolution;Création;Dernier affichage;Lien du ticket entrant (Blocks)',
    ['En cours', 'Terminé(e)', 'Doublon', '19/mars/26 19:31'],
  ],
  [
    'Resumen;Clave de incidencia;Estado;Resolución;Creada;Vista por Última Vez;Enlace a la incidencia interna (Blocks)',
    ['En curso', 'Finalizada', 'Duplicada', '19/mar/26 7:31 p. m.'],
  ],
  [
    '要約;課題キー;ステータス;解決状況;作成日;最終閲覧日;内向きの課題リンク（Blocks）',
    ['進行中', '完了', '重複', '2026/03/19 7:31 午後'],
  ],
])('Jira with the headings %s', (header, [started, done, duplicate, date]) => {
  const rows = quietRows([
    header,
    `A;J-1;${started};;${date};${date};J-2`,
    `B;J-2;${done};;;;`,
    `C;J-3;${done};${duplicate};;;`,
  ]);
  expect(rows).toMatchObject([
    { ref: 'J-1', state: 'open', started: true, createdAt: at('2026-03-19T19:31Z'), dependsOn: ['J-2'] },
    { state: 'done' },
    { state: 'dropped' },
  ]);
});

test.each([
  '5. Februar 2027',
  'Freitag, 5. Februar 2027',
  '05/févr./27',
  '5 de febrero de 2027',
  '5 февраля 2027 г.',
  '05/lut/27',
  '05/二月/27',
  '05/2월/27',
  '2027年2月5日',
  '2027. 2. 5.',
])('%s is 5 February', (text) => {
  expect(readDate(text, 'UTC')).toEqual({ kind: 'date', at: at('2027-02-05') });
});

test('a short month that could be two is not guessed', () => {
  expect(readDate('05/jui/27', 'UTC').kind).toBe('unreadable');
});

test.each([
  ['Task,Status\nA,Quoted', 'Quoted'],
  ['Task,Status\nA,🚧', '🚧'],
  ['Task,Status,Completed\nA,Quoted,', 'Quoted'],
  ['Task,Done\nA,tak', 'tak'],
  ['Task,Resolution\nA,Moved', 'Moved'],
  ['Card Name,List Name,Due Complete\nA,Quoted,false', 'Quoted'],
  ['Task,Status,Done\nA,Quoted,No', undefined],
  ['Task,Status,Status Category\nA,Quoted,In Progress', undefined],
  ['Team,Title,Status,Completed,Canceled\nT,A,Quoted,,', undefined],
  ['Task,Status\nA,', undefined],
])('%j is open, with the unknown status %s', (text, status) => {
  const [row] = parse(text).rows;
  expect(row.state).toBe('open');
  expect(row.details?.unknownStatus).toBe(status);
});

test('a source’s own states come before Steward’s, and one emoji is not another', () => {
  const states = { done: ['🏁'], started: ['Fixed'], parked: ['später'] };
  expect(parse('Task,Status\nA,🏁\nB,🚧\nC,fixed\nD,SPÄTER', { states }).rows).toMatchObject([
    { state: 'done' },
    { state: 'open', details: { unknownStatus: '🚧' } },
    { state: 'open', started: true },
    { state: 'parked' },
  ]);
});

test('a word that is neither yes nor no does not archive a row', () => {
  expect(parse('Aufgabe;Archiviert\nA;FALSCH\nB;WAHR').rows).toMatchObject([{ title: 'A' }]);
  expect(() => parse('Task,Archived\nA,FAŁSZ')).toThrow('a:2: “FAŁSZ” does not say whether this row is archived');
});

test.each([
  ['Klucz', ['ZAD-1', 'ZAD-2', 'ZAD-3'], 'id'],
  ['#', ['1', '2', '3'], 'id'],
  ['Do kiedy', ['5 lutego 2027', '', '03/04/2027'], 'due'],
  ['Target date', ['next week', '', ''], 'due'],
  ['Opened', ['2027-01-01', '2027-01-02', ''], 'created'],
  ['Czeka na', ['', 'Sand', 'Sand, Prime'], 'dependsOn'],
  ['Czeka na', ['', 'ZAD-1', ''], 'dependsOn'],
  ['Prerequisites', ['', 'a dry day', ''], 'dependsOn'],
  ['Estimate', ['1', '2', '3'], undefined],
  ['Owner', ['Ana', 'Bo', 'Cy'], undefined],
  ['Version', ['1.2.3', '1.4.0', '2.0.1'], undefined],
  ['Due soon', ['yes', 'no', 'no'], undefined],
])('the column %s with %j is offered as %s, unless it is ignored', (heading, cells, column) => {
  const lines = [`Task;Status;${heading}`, ...['Sand', 'Prime', 'Paint'].map((task, n) => `${task};Open;${cells[n]}`)];
  expect(parse(lines).unreadColumns.map((unread) => unread.column)).toEqual(column ? [column] : []);
  expect(parse(lines, { columns: { ignore: [heading] } }).unreadColumns).toEqual([]);
});

test('small numbers are links only if they can be nothing else', () => {
  const unread = (heading, cells) =>
    parse([`ID,Task,Status,${heading}`, ...cells.map((cell, n) => `${n + 1},T${n},Open,${cell}`)]).unreadColumns;
  expect(unread('Po', ['', 1, 2])).toMatchObject([{ column: 'dependsOn' }]);
  expect(unread('Story points', ['', 1, 2])).toEqual([]);
  expect(unread('Po', ['', 1, 8])).toEqual([]);
});

const POLISH = ['Eksport', 'Klucz,Typ,Zadanie,Stan', 'Z-1,Task,Naoliwić bramę,Done'];

test('a row of data is not taken for the header, and the error lists the headings', () => {
  expect(() => parse(POLISH)).toThrow(/“Klucz”, “Typ”, “Zadanie” and “Stan”.*--column title=HEADING/);
});

test('named columns are read in place of Steward’s own, and one that is missing is an error', () => {
  const columns = { title: ['zadanie'], id: ['Klucz'], status: ['Stan'] };
  expect(quietRows(POLISH, { columns })).toMatchObject([{ ref: 'Z-1', title: 'Naoliwić bramę', state: 'done' }]);
  expect(() => parse(POLISH, { columns: { ...columns, due: ['Termin'] } })).toThrow(
    /^a:2: no column is headed “Termin”.*“Klucz”, “Typ”, “Zadanie” and “Stan”/,
  );
  expect(parse('Title,Notes\nA,B', { columns: { title: ['Notes'] } }).rows).toMatchObject([{ title: 'B', body: '' }]);
});
