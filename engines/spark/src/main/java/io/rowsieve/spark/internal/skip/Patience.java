package io.rowsieve.spark.internal.skip;

import java.io.Serializable;

/**
 * Rations a look that costs a request or a job. After two that were in vain it lets 3 chances pass, then 15, then 63
 * each time. One that pays restores it. For one thread at a time.
 */
public final class Patience implements Serializable {
    private static final int MAX_WAIT = 63;

    private int wait;
    private int nextWait;

    /** Takes one chance. */
    public boolean allowsLook() {
        if (wait == 0) {
            return true;
        }
        wait--;
        return false;
    }

    public void looked(boolean paid) {
        wait = paid ? 0 : nextWait;
        nextWait = paid ? 0 : Math.min(MAX_WAIT, 4 * nextWait + 3);
    }
}
