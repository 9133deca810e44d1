/**
 * Users' files of rows: {@code file()}, {@code FROM INFILE} and {@code INTO OUTFILE}. The application that runs the node
 * may name any path; other clients may only read, and only inside one folder.
 */
@NullMarked
package dev.pando.internal.file;

import org.jspecify.annotations.NullMarked;
