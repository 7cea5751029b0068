package memory

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newRegion(t *testing.T) (*Space, *Region) {
	t.Helper()
	space, err := Reserve(8 * Granule)
	require.NoError(t, err)
	t.Cleanup(space.Release)
	region := space.Region(Granule, 4*Granule)
	return space, &region
}

func TestRegionRefusesToOutgrowItsEnd(t *testing.T) {
	_, region := newRegion(t)
	_, err := region.Take(3 * Granule)
	require.NoError(t, err)
	_, err = region.Take(1)
	assert.ErrorIs(t, err, ErrFull)
}

func TestImageRestoresIntoAnotherSpaceAndZeroesTheRest(t *testing.T) {
	space, region := newRegion(t)
	address, err := region.Take(3 * pageSize)
	require.NoError(t, err)
	*space.Word(address + pageSize) = 7
	image := region.Save(Image{})

	other, otherRegion := newRegion(t)
	far, err := otherRegion.Take(Granule)
	require.NoError(t, err)
	*other.Word(far + 5*pageSize) = 9
	require.NoError(t, otherRegion.Restore(image))

	assert.Equal(t, region.Top, otherRegion.Top)
	assert.EqualValues(t, 7, *other.Word(address + pageSize))
	assert.Zero(t, *other.Word(far + 5*pageSize))
}

func TestImagesShareUnchangedPages(t *testing.T) {
	space, region := newRegion(t)
	address, err := region.Take(10 * pageSize)
	require.NoError(t, err)
	first := region.Save(Image{})
	*space.Word(address + 4*pageSize) = 1
	second := region.Save(first)

	assert.Equal(t, 10*pageSize, first.FreshSince(Image{}))
	assert.Equal(t, pageSize, second.FreshSince(first))
}

func TestFreedBlocksAreReusedButNotByAClone(t *testing.T) {
	_, region := newRegion(t)
	var blocks Blocks
	first, err := blocks.Allocate(region, 1000)
	require.NoError(t, err)
	clone := blocks.Clone()

	assert.True(t, blocks.Free(first))
	assert.False(t, blocks.Free(first))
	again, err := blocks.Allocate(region, 990)
	require.NoError(t, err)
	assert.Equal(t, first, again)

	other, err := clone.Allocate(region, 1000)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, other, first+1000)
}
