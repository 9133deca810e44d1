package dev.pando.testkit;

/** How a {@link Message} goes astray. Its sender gets the same error in each case. */
public enum Loss {
    /** The request never arrives. */
    LOST_REQUEST,

    /** The request is carried out, and its reply never arrives. */
    LOST_REPLY,

    /** The request arrives after its sender has given up, just before the next one of its kind. */
    LATE_REQUEST
}
