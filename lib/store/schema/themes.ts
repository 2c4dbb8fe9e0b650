/** Typed prompts, and the themes among them. A theme's text and counts come from its prompts. */
export const THEMES = `
CREATE TABLE prompts (
  id TEXT PRIMARY KEY, transcript INTEGER, indexed INTEGER NOT NULL, session TEXT NOT NULL,
  project TEXT NOT NULL, at INTEGER NOT NULL, source TEXT NOT NULL, skill TEXT,
  interrupted INTEGER NOT NULL, progress TEXT NOT NULL, theme TEXT, steps TEXT NOT NULL,
  before TEXT NOT NULL, text TEXT NOT NULL
) STRICT;
CREATE INDEX prompts_by_session ON prompts (session, at);
CREATE INDEX prompts_by_project ON prompts (project);
CREATE INDEX prompts_by_theme ON prompts (theme, at, session, id) WHERE theme IS NOT NULL;
CREATE INDEX prompts_to_group ON prompts (project, progress) WHERE progress != 'grouped';

CREATE TABLE themes (
  id TEXT PRIMARY KEY, project TEXT NOT NULL, rank INTEGER NOT NULL, proposed INTEGER NOT NULL,
  merged INTEGER NOT NULL, kind TEXT NOT NULL, representative TEXT NOT NULL, steps TEXT NOT NULL,
  matcher TEXT NOT NULL
) STRICT;
CREATE INDEX themes_by_project ON themes (project, proposed);
`;
