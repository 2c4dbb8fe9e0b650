/** Lessons about skills and MCP tools. */

import { mcp, skill, type Story } from "../story.ts";

export const TOOLS: Story[] = [
  {
    name: "a skill has a longer name",
    calls: [skill("review", "Unknown skill: review"), skill("team:review")],
    lesson: '`review` fails with "Unknown skill: review". Use `team:review` instead.',
  },
  {
    name: "an MCP argument has another name",
    calls: [
      mcp(
        "mcp__tracker__get_issue",
        { "id": "SHOP-12" },
        "MCP error -32602: Invalid arguments for tool get_issue: issueId is required",
      ),
      mcp("mcp__tracker__get_issue", { "issueId": "SHOP-12" }),
    ],
    lesson:
      '`mcp__tracker__get_issue` fails with "Invalid arguments for tool get_issue: issueId is required". Pass `issueId` instead of `id`.',
  },
  {
    name: "an MCP argument takes other values",
    calls: [
      mcp(
        "mcp__tracker__list_issues",
        { "state": "open" },
        "MCP error -32602: Invalid enum value. Expected 'OPEN' | 'CLOSED', received 'open'",
      ),
      mcp("mcp__tracker__list_issues", { "state": "OPEN" }),
    ],
    lesson: '`mcp__tracker__list_issues` fails with "Invalid enum value". Pass `state: "OPEN"`.',
  },
  {
    name: "an MCP error names the tool to call first",
    calls: [
      mcp(
        "mcp__browser__navigate",
        { "url": "http://localhost:3000" },
        "Error: No page is open. Call new_page first.",
      ),
      mcp("mcp__browser__new_page", {}),
      mcp("mcp__browser__navigate", { "url": "http://localhost:3000" }),
    ],
    lesson:
      '`mcp__browser__navigate` fails with "No page is open". Call `mcp__browser__new_page` first.',
  },
];
