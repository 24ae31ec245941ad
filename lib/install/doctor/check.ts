import { describe } from '../../system/errors';

export interface CheckResult {
  check: string;
  status: 'ok' | 'warning' | 'failed';
  message: string;
}

/** What a check has to say: that all is well, or its warnings. It fails by throwing. */
export type CheckOutcome = string | { warnings: string[] };

export type Check = () => CheckOutcome | Promise<CheckOutcome>;

/** Tells the findings, and resolves to false if the check failed. */
export async function runCheck(check: string, action: Check, tell: (finding: CheckResult) => void): Promise<boolean> {
  try {
    const outcome = await action();
    if (typeof outcome === 'string') tell({ check, status: 'ok', message: outcome });
    else for (const message of outcome.warnings) tell({ check, status: 'warning', message });
    return true;
  } catch (error) {
    tell({ check, status: 'failed', message: describe(error) });
    return false;
  }
}

export const okUnless = (warnings: string[], message: string): CheckOutcome =>
  warnings.length > 0 ? { warnings } : message;
