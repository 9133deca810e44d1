package dev.pando.layout;

/** How a part's rows are cut into granules. */
public interface GranuleSizes {
    int count();

    int rows(int granule);
}
