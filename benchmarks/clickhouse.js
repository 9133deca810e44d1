// ClickHouse (chDB) for the benchmarks. Each line of input is a statement in Base64. Each line of output is "ok",
// the nanoseconds that it took in this process and its rows in Base64, or else "error", 0 and the message.
const readline = require('node:readline');
const { Session } = require('chdb');

const session = new Session(process.argv[2]);
const lines = readline.createInterface({ input: process.stdin });
const reply = (status, nanos, text) => console.log(status, String(nanos), Buffer.from(text).toString('base64'));

lines.on('line', (line) => {
  const sql = Buffer.from(line, 'base64').toString();
  try {
    const start = process.hrtime.bigint();
    const rows = session.query(sql, 'TabSeparated');
    reply('ok', process.hrtime.bigint() - start, rows);
  } catch (error) {
    reply('error', 0, error.message);
  }
});
lines.on('close', () => session.close());
